CREATE TABLE `orders` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`generation` integer NOT NULL,
	`key` text NOT NULL,
	`content` text NOT NULL,
	`result` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `orders_by_step` ON `orders` (`work_id`,`generation`,`key`);--> statement-breakpoint
CREATE TABLE `placements` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`order_id` integer NOT NULL,
	`worker` text NOT NULL,
	`state` text DEFAULT 'current' NOT NULL,
	`last_event` integer DEFAULT 0 NOT NULL,
	`tokens` integer DEFAULT 0 NOT NULL,
	`cache_read_tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real DEFAULT 0 NOT NULL,
	`unpriced_tokens` integer DEFAULT 0 NOT NULL,
	`granted_tokens` integer DEFAULT 0 NOT NULL,
	`granted_usd` real,
	`started_at` text NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`order_id`) REFERENCES `orders`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `placements_by_work` ON `placements` (`work_id`);--> statement-breakpoint
CREATE INDEX `placements_by_state` ON `placements` (`state`);--> statement-breakpoint
ALTER TABLE `agents` ADD `worker` text;--> statement-breakpoint
ALTER TABLE `work` ADD `worker` text;