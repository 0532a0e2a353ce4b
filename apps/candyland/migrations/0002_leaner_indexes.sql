DROP INDEX `events_by_quest`;--> statement-breakpoint
DROP INDEX `events_by_campaign`;--> statement-breakpoint
CREATE INDEX `events_by_quest` ON `events` (`quest_id`) WHERE "events"."quest_id" is not null;--> statement-breakpoint
CREATE INDEX `events_by_campaign` ON `events` (`campaign_id`) WHERE "events"."campaign_id" is not null;--> statement-breakpoint
DROP INDEX `prs_by_state`;--> statement-breakpoint
CREATE INDEX `prs_by_state` ON `prs` (`state`,`work_id`);--> statement-breakpoint
CREATE INDEX `agents_by_state` ON `agents` (`state`);--> statement-breakpoint
CREATE INDEX `inputs_with_secrets` ON `inputs` (`work_id`) WHERE "inputs"."redacted" is not null;