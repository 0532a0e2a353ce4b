ALTER TABLE `repos` ADD `written_pr` text;--> statement-breakpoint
ALTER TABLE `repos` ADD `pr_text` text;--> statement-breakpoint
ALTER TABLE `repos` ADD `commit_message` text;