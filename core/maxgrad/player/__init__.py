"""The one player, for a job's page, a course, the offline file and SCORM. Start at player.js."""
