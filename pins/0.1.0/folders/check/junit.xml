<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="vaward check" tests="2" failures="0" errors="0" time="0.165">
  <testsuite name="vaward check" tests="2" failures="0" errors="0" time="0.165">
    <testcase name="the ford is even" classname="scenarios/ford.toml" time="0.085"/>
    <testcase name="scenarios/crossing.toml + wet-strings (lancaster)" classname="scenarios/crossing.toml" time="0.080"/>
  </testsuite>
</testsuites>
