type: analysis
title: What the code says
data:
  exploration:
    stack: TypeScript, Fastify, Redis
    files_impacted: 7
    patterns: [plugins, request hooks]
    risks:
      - Health checks pass through the same hooks as clients
      - Two partners already peak above 600 requests a minute
  questions:
    - tag: blocking
      text: If Redis is down, are requests let through or refused?
      suggestion: Let them through, and alert ops
    - tag: optional
      text: Do the two partners get a higher limit?
      suggestion: Yes, set on their keys
  suggestions_ia:
    architecture: One plugin, registered after authentication
    implementation: A sliding window in one Lua script
    risks: Only log for a week, then enforce
  evaluation: { category: STANDARD, files: 7, loc_estimate: 320, risk: MEDIUM }
ask:
  question: Do these answers suit you?
  header: Analysis
  options:
    - { label: Accept them (Recommended), description: Split the work next }
    - { label: Answer myself, description: One question at a time }
    - { label: Dig deeper, description: Read the traffic logs first }
