CREATE VIRTUAL TABLE `intent_index` USING fts5(`intent`, content = '', tokenize = 'trigram');
--> statement-breakpoint
INSERT INTO `intent_index` (rowid, `intent`)
SELECT `position`, `intent` FROM `work` JOIN `inputs` ON `inputs`.`work_id` = `work`.`id`;
