- domain: acme.example
  company: Acmé
  product_names: [Acme, Inbox]
  hosts:
  - www.acme.example
- domain: bolt.example
  company: Bolt
  aliases: [getbolt.example]
  hosts: ["https://staging.bolt.example:8443"]
  extra_urls: https://bolt.example/switch
  exclude: ["/forum/*"]
