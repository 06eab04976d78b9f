"""The lesson player: one set of scripts and styles for the page, the offline file and SCORM."""
