# Lets `pnpm record` and `pnpm test` install and build on a fresh clone.
verifyDepsBeforeRun: install
# Or pnpm takes dist/node-pty for a new project of the workspace, and installs again before every command.
packages: [.]
# node-pty ships its binaries, so it needs no install script. pnpm 11 and later fail unless that is stated.
allowBuilds:
  node-pty: false
