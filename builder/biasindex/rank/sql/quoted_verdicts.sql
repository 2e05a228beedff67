-- Verdicts without the quotes under their unclear answers: a quote's label is a finding too.
SELECT * REPLACE (list_filter(evidence, lambda said: CASE said.question
    {% for key in keys %}WHEN '{{ key }}' THEN coalesce(stated['{{ key }}'], answer({{ key }})) {% endfor %}
END != 'unclear') AS evidence)
FROM verdicts
