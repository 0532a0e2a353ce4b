CREATE TRIGGER `events_are_never_changed` BEFORE UPDATE ON `events`
BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
--> statement-breakpoint
CREATE TRIGGER `events_are_never_removed` BEFORE DELETE ON `events`
BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
--> statement-breakpoint
CREATE TRIGGER `inputs_are_never_changed` BEFORE UPDATE OF `intent`, `spec` ON `inputs`
BEGIN SELECT RAISE(ABORT, 'the original intent never changes'); END;
