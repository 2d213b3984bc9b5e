kind: multiChoice
id: regions
question: Which regions go first?
options: [Frankfurt, "Portland, Oregon", Singapore, São Paulo]
min: 1
max: 2
