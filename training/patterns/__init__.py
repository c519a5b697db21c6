"""Bootstrap extraction patterns from entailment pairs (NestIE, sections 4.1 and 4.2)."""
