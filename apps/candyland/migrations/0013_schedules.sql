ALTER TABLE `work` ADD `start_at` text;--> statement-breakpoint
ALTER TABLE `work` ADD `wind_down_at` text;--> statement-breakpoint
ALTER TABLE `work` ADD `until` text;--> statement-breakpoint
CREATE INDEX `agents_by_end` ON `agents` (`ended_at`,`tokens`,`cache_read_tokens`,`cost_usd`);