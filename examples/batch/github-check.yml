# Guards a designer's scenarios. Copy it to .github/workflows/ beside a balance.toml, and set the
# repository variable VAWARD_REPOSITORY to the OWNER/NAME that publishes Vaward's releases.
name: Balance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Fetch Vaward
        run: gh release download v0.1.0 --pattern vaward-linux-x86_64.tar.gz --output - | tar -xz vaward
        env:
          GH_REPO: ${{ vars.VAWARD_REPOSITORY }}
          GH_TOKEN: ${{ github.token }}
      - run: ./vaward check balance.toml --junit balance.xml --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: balance.xml
