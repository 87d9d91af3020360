preset: strict
languages: [en, zh]
rules: {enable: [wrong-output]}
examples: {timeout: 15, setup: "import os"}
campaigns:
  - {id: typing, markers: ["[Typing]"], issue: example/repo#1, claim_days: 14}
reports: {timezone: Asia/Shanghai}
