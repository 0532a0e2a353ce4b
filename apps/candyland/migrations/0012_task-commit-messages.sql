ALTER TABLE `tasks` ADD `commit_message` text;--> statement-breakpoint
ALTER TABLE `repos` ADD `commit_subject` text;