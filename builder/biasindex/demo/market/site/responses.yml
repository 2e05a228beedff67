- domain: billowby.example
  date: {{ corrected_on }}
  signed: Billowby's marketing team
  response: Every price and feature that we quote can be checked. We will say more about where our rivals suit people better.
