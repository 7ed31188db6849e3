# Guards a designer's scenarios. Copy it to .github/workflows/ beside a balance.toml, and fill in
# VAWARD_REPOSITORY. It is written here because a fork's pull request gets no repository variables.
name: Balance

on: [push, pull_request]

permissions:
  contents: read

env:
  VAWARD_REPOSITORY: OWNER/NAME # The repository that publishes Vaward's releases.
  VAWARD_VERSION: v0.2.0

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Fetch Vaward
        run: gh release download "$VAWARD_VERSION" --repo "$VAWARD_REPOSITORY" --pattern vaward-linux-x86_64.tar.gz --output - | tar -xz vaward
        env:
          GH_TOKEN: ${{ github.token }}
      - run: ./vaward check balance.toml --junit balance.xml --markdown "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit
          path: balance.xml
