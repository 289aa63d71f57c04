"""A set of homework as files for a learning management system: Moodle or Canvas."""
