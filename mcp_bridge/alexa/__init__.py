"""The /alexa endpoint: proves that a request is Amazon's, and hands it to the skill."""
