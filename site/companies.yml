# The companies that `biasindex update` checks. Only `domain` is required.
#
# - domain: acme.example
#   company: Acme
#   category: CRM
#   product_names: [Acme, Acme Inbox]
#   hosts: [www.acme.example, blog.acme.example]
#   aliases: [getacme.example]
#   sitemaps: [https://www.acme.example/compare-sitemap.xml]
#   extra_urls: [https://www.acme.example/switch]
#   exclude: ["/community/*"]
