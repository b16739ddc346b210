package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A revision's tree behaves as a checkout of it does. */
class RevisionTreesIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect -q -j1 --confidence 0.9 --good c0 --bad c3 ";

  @Test
  void aTrackedProgramIsEachRevisionsOwnUnlessItIsPinned() throws Exception {
    repository(
        """
        echo 1 >n; commit c0; echo 0 >n; echo : >app; chmod +x app; commit c1
        echo 'grep -q 1 n' >app; commit c2; commit c3
        """);
    for (String program : List.of("./app", "\"$PWD/app\"")) {
      assertThat(ok(BISECT + "-- " + program).out()).isEqualTo(hash("c2") + "\n");
    }
    assertThat(ok("PATH=$PWD:$PATH; " + BISECT + "-- app").out()).isEqualTo(hash("c2") + "\n");
    assertThat(ok(BISECT + "--with app -- ./app").out()).isEqualTo(hash("c1") + "\n");
  }

  @Test
  void commandsStartWhereTheUserStandsAndArgumentsLeadWhereTheyWould() throws Exception {
    repository(
        """
        mkdir api; echo good >api/state; commit c0; commit c1; echo bad >api/state; commit c2
        commit c3; mkdir new; echo 'grep -q good ../api/state' >new/test.sh; echo good >../wanted
        """);
    for (String command :
        List.of(
            "cd api; " + BISECT + "-- grep -qf ../../wanted state",
            "cd api; " + BISECT + "-- grep -q good \"$PWD/state\"",
            "cd new; " + BISECT + "-- sh test.sh")) {
      assertThat(ok(command).out()).as(command).isEqualTo(hash("c2") + "\n");
    }
  }

  @Test
  void gitSeesTheRevisionAndCannotChangeTheUsersRepository() throws Exception {
    repository(
        """
        git config user.name Local; git config http.extraHeader secret
        git init -q ../lib; (cd ../lib; echo 1 >n; commit 1)
        git -c protocol.file.allow=always submodule -q add --name core "$WORK/lib" lib
        for i in 0 1 2 3; do echo $i >n; commit c$i; done; git mv lib moved; commit later
        """);
    give(
        "test.sh",
        """
        git diff-index --quiet HEAD && [ -z "$(git status --porcelain)" ] || exit 125
        [ "$(git config user.name) $(git -C lib describe --tags)" = 'Local 1' ] || exit 125
        ! grep -rq secret .git && name=$(git describe --tags --dirty) || exit 125
        git tag -d c0 c1 c2 c3 && git branch -D main && git config user.name Other || exit 125
        git commit -q --allow-empty -m more || exit 125
        [ $name = c2 -o $name = c3 ]
        """);
    Result result = ok(BISECT.replace("-q", "") + "--oracle ../test.sh");
    assertThat(result.out()).isEqualTo(hash("c2") + "\n");
    assertThat(result.err()).doesNotContain("clean tree");
  }

  @Test
  void aPatchIsUncommittedOnTheGoodRevisionAndCanBeMergedLater() throws Exception {
    repository(
        """
        seq 7 >n; echo 1 >gone; commit good; sed -i s/4/bug/ n; rm gone; echo 2 >added; commit bad
        """);
    give(
        "test.sh",
        """
        [ "$(git describe --tags)" = good ] || exit 125
        git diff | grep -q '^+bug' && [ "$(git ls-files | xargs)" = 'added n' ]
        """);
    ok("ddmin isolate --good good --bad bad -o ../patch --oracle ../test.sh");
    ok(
        "git clone -q --no-hardlinks -b good . ../clone; cd ../clone; sed -i s/1/one/ n; commit"
            + " later && git apply --3way ../patch && grep -q bug n && test -e added -a ! -e gone");
  }

  @Test
  void filesAreConvertedAndPatchesAreNot() throws Exception {
    repository(
        """
        echo 'tr a-z n-za-m' >.git/key
        git config filter.rot.clean 'sh .git/key'; git config filter.rot.smudge 'sh .git/key'
        printf 'secret filter=rot\\ndos eol=crlf\\nlarge filter=lfs\\n' >.gitattributes
        id=$(echo content | sha256sum | cut -c1-64); place=$(echo $id | sed -E 's,(..)(..).*,\\1/\\2,')
        mkdir -p .git/lfs/objects/$place; echo content >.git/lfs/objects/$place/$id
        printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize 8\\n' $id >large
        echo fine >secret; printf 'a\\r\\n' >dos; commit c0; commit c1
        printf 'fine\\nmore\\nbug\\n' >secret; commit c2; commit c3
        """);
    give(
        "test.sh",
        """
        [ "$(cat large) $(wc -c <dos)" = 'content 3' ] && git diff --quiet || exit 125
        grep -q bug secret
        """);
    assertThat(ok(BISECT + "--isolate --oracle ../test.sh").out()).endsWith(" svar\n+oht\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"$(git stash create)\"", "\"$(git stash -qu; echo stash)\""})
  void aStashHasTheUntrackedFilesThatGitDoesNotIgnore(String stash) throws Exception {
    ok("git init -q; echo out >.gitignore; echo 1 >n; commit good; echo 2 >n; mkdir d; touch out");
    give("test.sh", "[ ! -e out ] || exit 125; grep -q 2 n && grep -qs bug d/new || exit 1");
    assertThat(
            ok("echo bug >d/new; ddmin isolate --good good --bad " + stash + " --oracle ../test.sh")
                .out())
        .contains("+++ b/d/new\n", "+bug\n", "+2\n");
  }

  @Test
  void aPartialCloneFetchesOnceForEachRevision() throws Exception {
    repository(
        """
        git config uploadpack.allowFilter true
        for i in $(seq 9); do echo $i >f$i; done; commit good; echo bug | tee f1 >f2; commit bad
        """);
    give("serve.sh", "echo >>\"$WORK/fetches\"; exec git upload-pack \"$@\"");
    String isolate = "cd ../clone; ddmin isolate --good good --bad bad --oracle 'grep -q bug f2'";
    ok("git clone -q --no-checkout --filter=blob:none \"file://$PWD\" ../clone");
    assertThat(refused(2, "git -C ../clone config remote.origin.uploadpack false; " + isolate))
        .contains("partial clone");
    ok("git -C ../clone config remote.origin.uploadpack 'sh \"$WORK/serve.sh\"'");
    assertThat(ok("unset GIT_NO_LAZY_FETCH; " + isolate).out()).endsWith("+bug\n");
    assertThat(lines("fetches")).hasSize(2);
  }

  @Test
  void aBinaryPatchBetweenDirectoriesAppliesInTheirRepository() throws Exception {
    ok(
        "git init -q --object-format=sha256; mkdir old new; printf '\\0a' >old/f; printf '\\0b'"
            + " >new/f");
    assertThat(ok("ddmin isolate --passing old new -o ../patch --oracle 'grep -q b f'").err())
        .contains("git apply --directory=old/");
    ok("cd old; git apply --directory=old/ ../../patch && cmp f ../new/f");
  }
}
