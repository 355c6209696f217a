- { name: shown, run: npm test, results: "-", show: true, points: 2 }
- name: secret
  run: node --test --test-reporter=tap test/secret.test.js
  results: "-"
  files: [test/secret.test.js]
  points: 8
