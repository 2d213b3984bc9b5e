type: info-only
title: The window counter is ready for review
data:
  summary: Under load on two instances, a key gets exactly 600 requests a minute. The request hook comes next.
  metrics:
    tests: 34 passed
    coverage: 97%
    added_latency: 0.6 ms at p99
    files_changed: 3
