kind: confirm
id: drop-index
title: Database migration
question: Drop the old index?
context:
  index: requests_by_client
  size: 1.2 GB
  last_used: 41 days ago
