- url: https://billowby.example/compare/ledgerlark
  no_admitted_weakness: "no"
  reason: The last line, "that's where we bow out", admits that Billowby cannot produce a balance sheet.
  date: {{ corrected_on }}
