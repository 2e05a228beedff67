"""How well a judge agrees with labelled pages: the job behind `biasindex benchmark`."""
