<?xml version="1.0" encoding="utf-8"?>
{% set base = site.address("") %}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for path in paths %}
<url><loc>{{ base }}{{ path | urlencode }}</loc></url>
{% endfor %}
</urlset>
