ALTER TABLE `work` ADD `transcripts_dropped_at` text;--> statement-breakpoint
ALTER TABLE `work` ADD `refs_dropped_at` text;--> statement-breakpoint
DROP TRIGGER `events_are_never_removed`;--> statement-breakpoint
CREATE TRIGGER `events_are_never_removed` BEFORE DELETE ON `events`
WHEN old.`kind` NOT IN ('agent.text', 'agent.tool-call', 'agent.tool-result') OR NOT EXISTS (
  SELECT 1 FROM `work`
  WHERE `id` = coalesce(old.`run_id`, old.`quest_id`, old.`campaign_id`) AND `transcripts_dropped_at` IS NOT NULL
)
BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
