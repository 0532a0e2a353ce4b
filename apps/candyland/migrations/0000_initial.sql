CREATE TABLE `agents` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`work_id` text NOT NULL,
	`key` text NOT NULL,
	`role` text NOT NULL,
	`job` text NOT NULL,
	`task_id` text,
	`attempt` integer NOT NULL,
	`state` text NOT NULL,
	`model` text,
	`worktree` text NOT NULL,
	`doctrine` text NOT NULL,
	`tokens` integer DEFAULT 0 NOT NULL,
	`cache_read_tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real DEFAULT 0 NOT NULL,
	`started_at` text NOT NULL,
	`ended_at` text,
	`conversation` text,
	`outcome` text,
	`brief` text NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `agents_id_unique` ON `agents` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `agents_by_step` ON `agents` (`work_id`,`key`);--> statement-breakpoint
CREATE TABLE `campaigns` (
	`work_id` text PRIMARY KEY NOT NULL,
	`stage` text DEFAULT 'Understand' NOT NULL,
	`research` text,
	`domains` text DEFAULT '[]' NOT NULL,
	`routing` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `checkpoints` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`key` text NOT NULL,
	`task_id` text NOT NULL,
	`title` text NOT NULL,
	`goal` text NOT NULL,
	`failure` text NOT NULL,
	`worktree` text NOT NULL,
	`action` text,
	`new_goal` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `checkpoints_by_step` ON `checkpoints` (`work_id`,`key`);--> statement-breakpoint
CREATE TABLE `checks` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`task_id` text,
	`repo` text NOT NULL,
	`command` text NOT NULL,
	`commit` text NOT NULL,
	`tree` text NOT NULL,
	`status` text NOT NULL,
	`output` text NOT NULL,
	`base_output` text,
	`on_base` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `checks_by_tree` ON `checks` (`work_id`,`tree`);--> statement-breakpoint
CREATE TABLE `children` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`round` integer NOT NULL,
	`planned` text NOT NULL,
	`state` text DEFAULT 'pending' NOT NULL,
	`child_id` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `children_by_work` ON `children` (`work_id`);--> statement-breakpoint
CREATE TABLE `drafts` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`gate` text NOT NULL,
	`version` integer NOT NULL,
	`content` text NOT NULL,
	`passed` integer NOT NULL,
	`reasons` text NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `drafts_by_work` ON `drafts` (`work_id`);--> statement-breakpoint
CREATE TABLE `escalations` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`from` text NOT NULL,
	`key` text NOT NULL,
	`kind` text NOT NULL,
	`question` text NOT NULL,
	`actions` text NOT NULL,
	`answer` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `escalations_by_work` ON `escalations` (`work_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `escalations_by_step` ON `escalations` (`from`,`key`);--> statement-breakpoint
CREATE TABLE `events` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` text NOT NULL,
	`kind` text NOT NULL,
	`campaign_id` text,
	`quest_id` text,
	`run_id` text,
	`task_id` text,
	`agent_id` text,
	`data` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `events_by_run` ON `events` (`run_id`);--> statement-breakpoint
CREATE INDEX `events_by_quest` ON `events` (`quest_id`);--> statement-breakpoint
CREATE INDEX `events_by_campaign` ON `events` (`campaign_id`);--> statement-breakpoint
CREATE INDEX `events_by_agent` ON `events` (`agent_id`);--> statement-breakpoint
CREATE TABLE `findings` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`key` text NOT NULL,
	`folded_key` text NOT NULL,
	`title` text NOT NULL,
	`evidence` text NOT NULL,
	`classification` text NOT NULL,
	`repo` text NOT NULL,
	`files` text NOT NULL,
	`tick` integer NOT NULL,
	`sightings` integer DEFAULT 1 NOT NULL,
	`decision` text,
	`reason` text,
	`duplicate_of` text,
	`run_id` text,
	`attempts` integer DEFAULT 0 NOT NULL,
	`disposition` text DEFAULT 'new' NOT NULL,
	`note` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `findings_by_key` ON `findings` (`work_id`,`folded_key`);--> statement-breakpoint
CREATE INDEX `findings_by_disposition` ON `findings` (`work_id`,`disposition`);--> statement-breakpoint
CREATE INDEX `findings_by_work` ON `findings` (`work_id`);--> statement-breakpoint
CREATE TABLE `follow_ups` (
	`url` text NOT NULL,
	`run_id` text PRIMARY KEY NOT NULL,
	`events` text NOT NULL,
	`is_forgiven` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `follow_ups_by_url` ON `follow_ups` (`url`);--> statement-breakpoint
CREATE TABLE `gate` (
	`id` integer PRIMARY KEY NOT NULL,
	`until` integer NOT NULL,
	`reason` text NOT NULL,
	`closings` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `inputs` (
	`work_id` text PRIMARY KEY NOT NULL,
	`intent` text NOT NULL,
	`spec` text NOT NULL,
	`env` text NOT NULL,
	`redacted` text,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `intent_reviews` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`brief_version` integer NOT NULL,
	`heads` text NOT NULL,
	`verdicts` text NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `intent_reviews_by_work` ON `intent_reviews` (`work_id`);--> statement-breakpoint
CREATE TABLE `messages` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`from` text NOT NULL,
	`to` text NOT NULL,
	`type` text NOT NULL,
	`body` text NOT NULL,
	`delivered` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `messages_by_work` ON `messages` (`work_id`);--> statement-breakpoint
CREATE TABLE `prs` (
	`work_id` text NOT NULL,
	`repo` text NOT NULL,
	`commit` text,
	`url` text NOT NULL,
	`number` integer NOT NULL,
	`draft` integer NOT NULL,
	`state` text NOT NULL,
	`checks` text,
	`review` text,
	`follow_stopped` text,
	PRIMARY KEY(`work_id`, `repo`),
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `prs_by_state` ON `prs` (`state`);--> statement-breakpoint
CREATE TABLE `quests` (
	`work_id` text PRIMARY KEY NOT NULL,
	`charter` text NOT NULL,
	`compliance` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `repos` (
	`work_id` text NOT NULL,
	`name` text NOT NULL,
	`path` text NOT NULL,
	`start` text,
	`base_commit` text NOT NULL,
	`checks` text NOT NULL,
	`head` text,
	`offered` text,
	`branch` text,
	`delivered` text,
	PRIMARY KEY(`work_id`, `name`),
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `reviews` (
	`work_id` text NOT NULL,
	`round` integer NOT NULL,
	`heads` text NOT NULL,
	`summary` text NOT NULL,
	`findings` text NOT NULL,
	PRIMARY KEY(`work_id`, `round`),
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `steps` (
	`work_id` text NOT NULL,
	`key` text NOT NULL,
	`starts` integer NOT NULL,
	`result` text,
	PRIMARY KEY(`work_id`, `key`),
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `tasks` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`work_id` text NOT NULL,
	`id` text NOT NULL,
	`title` text NOT NULL,
	`instruction` text NOT NULL,
	`repo` text NOT NULL,
	`files` text NOT NULL,
	`deps` text NOT NULL,
	`verify` text NOT NULL,
	`kind` text DEFAULT 'change' NOT NULL,
	`check_at` text NOT NULL,
	`state` text DEFAULT 'pending' NOT NULL,
	`attempt` integer DEFAULT 0 NOT NULL,
	`note` text,
	`start` text,
	`commit` text,
	`saved_ref` text,
	`ignored` text DEFAULT '[]' NOT NULL,
	`replaced` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tasks_by_work` ON `tasks` (`work_id`,`id`);--> statement-breakpoint
CREATE TABLE `ticks` (
	`work_id` text NOT NULL,
	`number` integer NOT NULL,
	`started_at` text NOT NULL,
	`ended_at` text,
	`heads` text NOT NULL,
	`summary` text DEFAULT '' NOT NULL,
	`decisions` text DEFAULT '[]' NOT NULL,
	`runs` text DEFAULT '[]' NOT NULL,
	`blockers` text DEFAULT '[]' NOT NULL,
	`fault` text,
	`is_cut_short` integer DEFAULT false NOT NULL,
	`empty_streak` integer DEFAULT 0 NOT NULL,
	`next` text,
	`next_reason` text,
	PRIMARY KEY(`work_id`, `number`),
	FOREIGN KEY (`work_id`) REFERENCES `work`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `work` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`title` text NOT NULL,
	`status` text NOT NULL,
	`reason` text,
	`resume_at` text,
	`parent_id` text,
	`quest_id` text,
	`campaign_id` text,
	`autonomy_level` text NOT NULL,
	`phase` text DEFAULT 'Build' NOT NULL,
	`mirrors` integer DEFAULT false NOT NULL,
	`mode` text,
	`is_notice_due` integer DEFAULT false NOT NULL,
	`follows` integer DEFAULT false NOT NULL,
	`payers` text DEFAULT '[]' NOT NULL,
	`summary` text,
	`estimate` text,
	`notices` text NOT NULL,
	`token_cap` integer NOT NULL,
	`cost_cap` real,
	`tokens` integer DEFAULT 0 NOT NULL,
	`cache_read_tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real DEFAULT 0 NOT NULL,
	`flow_version` integer,
	`round` integer DEFAULT 1 NOT NULL,
	`released` integer DEFAULT false NOT NULL,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL,
	`ended_at` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `work_id_unique` ON `work` (`id`);--> statement-breakpoint
CREATE INDEX `work_by_status` ON `work` (`status`,`released`);--> statement-breakpoint
CREATE INDEX `work_by_kind` ON `work` (`kind`);--> statement-breakpoint
CREATE INDEX `work_by_notice` ON `work` (`is_notice_due`);--> statement-breakpoint
CREATE INDEX `work_by_parent` ON `work` (`parent_id`);--> statement-breakpoint
CREATE INDEX `work_by_quest` ON `work` (`quest_id`);--> statement-breakpoint
CREATE INDEX `work_by_campaign` ON `work` (`campaign_id`);