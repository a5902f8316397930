{max_observation_age_ms: 5000, clock_skew_ms: 0}
