import { Button, Textarea } from "@mantine/core";
import { type Comment, type Comments, placeText } from "./comments.ts";

export function CommentBox({ comment, comments }: { comment: Comment; comments: Comments }) {
  return (
    <div className="comment-box">
      <Textarea
        label={`Your comment on ${placeText(comment)}`}
        value={comment.text}
        onChange={({ target }) => comments.write(comment, target.value)}
        onKeyDown={({ key }) => key === "Escape" && comment.text === "" && comments.remove(comment)}
        autoFocus={comment.text === ""}
        rows={2}
        resize="vertical"
      />
      <Button aria-label={`Delete your comment on ${placeText(comment)}`} onClick={() => comments.remove(comment)}>
        Delete
      </Button>
    </div>
  );
}
