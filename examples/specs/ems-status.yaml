type: ems-status
title: Exploring rate limits for the public API
data:
  phase: CONVERGENT
  iteration: 4
  ems:
    score: 72
    delta: "+9"
    axes: { clarity: 90, depth: 75, coverage: 45, decisions: 75, actionability: 70 }
    weak_axes: [coverage]
  done:
    - Limits apply to each API key, not to each address
    - Counters live in the Redis that we already run
  open:
    - What happens to requests while Redis is down
  commands: [continue, dive, save, finish]
suggestions:
  - text: Batch clients have not been considered
    priority: P2
    action: dive batch
