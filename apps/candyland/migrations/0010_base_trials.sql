ALTER TABLE `intent_reviews` ADD `is_outdated` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `reviews` ADD `is_outdated` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `inputs` ADD `revised_spec` text;--> statement-breakpoint
ALTER TABLE `repos` ADD `trial` text;--> statement-breakpoint
ALTER TABLE `work` ADD `settings_changed_at` text;