- corrects: 1
  cases: [outage]
  reason: The source is silent on outages.
