<?xml version="1.0" encoding="utf-8"?>
{% import "parts/change.html" as shown %}
{% set base = site.address("") %}
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ title }}: what changed</title>
<subtitle>{{ caveat }}</subtitle>
<id>urn:uuid:{{ feed_id }}</id>
<link rel="self" href="{{ base }}{{ folder }}feed.xml"/>
<link href="{{ base }}{{ folder or 'changes/' }}"/>
<updated>{{ (changes + quiet + corrected) | map(attribute="day") | max | default(totals.run_date or "1970-01-01") }}T00:00:00Z</updated>
<author><name>{{ site.publisher or site.title }}</name></author>
{% for correction in corrected %}
<entry>
<title>{{ correction.company }}. {{ words.correction_headline(correction) }}</title>
<id>urn:biasindex:{{ feed_id }}:{{ correction.domain }}:correction:{{ correction.day }}</id>
<link href="{{ base }}{{ correction.domain }}/history/#correction-{{ correction.day }}"/>
<updated>{{ correction.day }}T00:00:00Z</updated>
<content type="html">{% filter forceescape %}<p>{{ words.correction_headline(correction) }}</p>{{ shown.corrected_answers(correction, base) }}{% if correction.answers_elsewhere %}<p><a href="{{ base }}{{ correction.domain }}/history/#correction-{{ correction.day }}">And {{ correction.answers_elsewhere | counted("more answer") }}</a></p>{% endif %}{% endfilter %}</content>
</entry>
{% endfor %}
{% for edition in quiet + overflowing %}
{% set text = words.quiet_week(edition) if edition in quiet else "More changed than this feed can hold. The site lists it all." %}
<entry>
<title>{{ edition.day | long_date }}. {{ text }}</title>
<id>urn:biasindex:{{ feed_id }}:edition:{{ edition.run }}</id>
<link href="{{ base }}changes/#run-{{ edition.run }}"/>
<updated>{{ edition.day }}T00:00:00Z</updated>
<content type="text">{{ text }} {{ caveat }}</content>
</entry>
{% endfor %}
{% for change in changes %}
<entry>
<title>{{ change.company }}. {{ change.headline }}</title>
<id>urn:biasindex:{{ feed_id }}:{{ change.domain }}:{{ change.run }}</id>
<link href="{{ base }}{{ change.domain }}/{% if change.cause != 'first_check' %}history/#run-{{ change.run }}{% endif %}"/>
<updated>{{ change.day }}T00:00:00Z</updated>
<content type="html">{% filter forceescape %}<p>{{ change.headline }}</p>{{ change.details }}{% if change.pages_elsewhere %}<p><a href="{{ base }}{{ change.domain }}/history/#run-{{ change.run }}">And {{ change.pages_elsewhere | counted("more page") }}</a></p>{% endif %}<p>{{ "From a sample of pages. " if change.sample }}{{ caveat }}</p>{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
