- url: https://acme.example/vs/bolt
  date: 2026-10-03
  reason: Café is right
  vague_attacks: no
