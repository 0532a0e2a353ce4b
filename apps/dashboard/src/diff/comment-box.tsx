import { Button, Textarea } from "@mantine/core";
import { problemOf } from "../ui/forms/message.ts";
import { type Comment, type Comments, placeText } from "./comments.ts";

export function CommentBox({ comment, comments }: { comment: Comment; comments: Comments }) {
  const place = comments.namesRepos ? `${placeText(comment)} in ${comment.repo}` : placeText(comment);
  return (
    <div className="comment-box">
      <Textarea
        label={`Your comment on ${place}`}
        value={comment.text}
        onChange={({ target }) => comments.write(comment, target.value)}
        onKeyDown={({ key }) => key === "Escape" && comment.text === "" && comments.remove(comment)}
        autoFocus={comment.text === ""}
        error={problemOf(comment.text)}
        rows={2}
        resize="vertical"
      />
      <Button aria-label={`Delete your comment on ${place}`} onClick={() => comments.remove(comment)}>
        Delete
      </Button>
    </div>
  );
}
