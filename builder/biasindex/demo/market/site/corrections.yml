- url: https://billowby.example/compare/ledgerlark
  no_admitted_weakness: "no"
  quote: "Come year end, the balance sheet is between you and your accountant: that's where we bow out."
  reason: The last line admits that Billowby cannot produce a balance sheet.
  date: {{ corrected_on }}
