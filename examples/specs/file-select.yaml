kind: fileSelect
id: review-files
question: Which files need a second look?
multiple: true
files:
  - src/limits/bucket.ts
  - src/limits/middleware.ts
  - src/limits/store.ts
  - test/limits/bucket.test.ts
  - docs/rate-limits.md
