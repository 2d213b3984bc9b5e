type: validation
title: Is this the job?
data:
  context: One client's retry loop took the API down twice last week. This is the brief as I understand it.
  item_to_validate:
    objectif: Limit each API key to 600 requests a minute
    contexte: A Fastify service on six instances, sharing one Redis
    contraintes: No new infrastructure, and under 2 ms added to a request
    success_criteria: A key over its limit gets 429 with Retry-After, and other keys notice nothing
ask:
  question: Shall I work from this brief?
  header: Brief
  options:
    - { label: Go ahead (Recommended), description: Read the code next }
    - { label: Reword it, description: Tell me what is off }
    - { label: Drop it, description: Change nothing }
