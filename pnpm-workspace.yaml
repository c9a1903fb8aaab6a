# Lets `pnpm record` and `pnpm test` install and build on a fresh clone.
verifyDepsBeforeRun: install
# node-pty ships its binaries, so it needs no install script.
ignoredBuiltDependencies:
  - node-pty
