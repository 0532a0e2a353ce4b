CREATE TABLE `closings` (
	`work_id` text PRIMARY KEY NOT NULL,
	`stage` text NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `told` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`findings` text NOT NULL,
	`at` text NOT NULL,
	`is_due` integer DEFAULT false NOT NULL,
	`redacted` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `told_by_work` ON `told` (`work_id`);--> statement-breakpoint
ALTER TABLE `intent_reviews` ADD `heard` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `reviews` ADD `heard` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `commitments` ADD `withdrawn_by` text;--> statement-breakpoint
ALTER TABLE `ticks` ADD `heard` integer DEFAULT 0 NOT NULL;