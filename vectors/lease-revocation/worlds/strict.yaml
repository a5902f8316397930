{max_observation_age_ms: 0, clock_skew_ms: 0}
