"""Learning the names that companies.yml leaves out, from a company's own site."""
