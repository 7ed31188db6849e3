# Save this as .github/workflows/balance.yml, in a repository that has a balance.toml.
on: [push, pull_request]
env:
  VAWARD: https://github.com/OWNER/vaward # Where you got Vaward.
jobs:
  balance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with: { path: ~/.cargo/bin/vaward, key: vaward-1 } # Change the key to update Vaward.
      - run: command -v vaward || cargo install --locked --git "$VAWARD" vaward
      - run: vaward check balance.toml --markdown "$GITHUB_STEP_SUMMARY"
