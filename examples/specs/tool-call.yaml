tier: SHOULD
call:
  tool: Edit
  input:
    file_path: src/limits/window.ts
    old_string: |
      const WINDOW_MS = 60_000;
      const LIMIT = 100;
    new_string: |
      const WINDOW_MS = 60_000;
      const LIMIT = 250;
hold:
  deadline: 30m
