"""Token and cost totals, under a cap that holds however many requests are in flight."""

DOLLARS_PER_MILLION_LUNA_TOKENS = 0.10
TOKENS_PER_PAGE = {"luna": 20_000, "chat": 100_000}
