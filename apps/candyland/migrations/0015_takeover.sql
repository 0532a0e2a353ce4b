ALTER TABLE `repos` ADD `takeover` text;--> statement-breakpoint
ALTER TABLE `repos` ADD `edited_by_user` text;