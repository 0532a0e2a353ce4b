CREATE TABLE `grants` (
	`work_id` text PRIMARY KEY NOT NULL,
	`content` text NOT NULL,
	`tokens` integer DEFAULT 0 NOT NULL,
	`cache_read_tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real DEFAULT 0 NOT NULL,
	`unpriced_tokens` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
