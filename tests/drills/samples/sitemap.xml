<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
<url><loc>https://acme.example/vs/bolt?a=1&amp;b=2</loc><image:image><image:loc>a.png</image:loc></image:image></url>
<url><loc><![CDATA[https://acme.example/vs/cog]]></loc></url>
</urlset>
