kind: freeText
id: release-tag
question: What is the release called?
pattern: ^v\d+\.\d+\.\d+$
