import logo from "./logo.svg";

export function SignIn() {
  return (
    <main className="sign-in">
      <img src={logo} alt="" width={40} height={40} />
      <h1>Sign in from your terminal</h1>
      <p className="quiet">
        Candyland lets in only you. This command opens a one-time link that signs this browser in.
      </p>
      <pre className="output">detritus open</pre>
      <p className="quiet">
        For another browser, <code>detritus open --print</code> prints the link.
      </p>
    </main>
  );
}
