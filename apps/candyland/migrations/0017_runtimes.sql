DROP INDEX `agents_by_end`;--> statement-breakpoint
ALTER TABLE `agents` ADD `runtime` text DEFAULT 'claude' NOT NULL;--> statement-breakpoint
ALTER TABLE `agents` ADD `earlier_runtimes` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `agents` ADD `unpriced_tokens` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `agents_by_end` ON `agents` (`ended_at`,`tokens`,`cache_read_tokens`,`cost_usd`,`unpriced_tokens`);--> statement-breakpoint
ALTER TABLE `gate` ADD `account` text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX `gate_account_unique` ON `gate` (`account`);--> statement-breakpoint
ALTER TABLE `work` ADD `unpriced_tokens` integer DEFAULT 0 NOT NULL;