"""What surrounds the core: input checks and progress. A learner can skip this folder."""
