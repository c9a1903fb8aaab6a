// What the build does once the compiler has run. Each module does its work as it is loaded, and may need the one before.
for (const step of ["node-pty", "schemas", "catalogue", "grammars", "site", "hashes"]) await import(`./${step}.js`);
