using System;
using System.Json;
using System.Linq;

namespace Surefoot
{
    // Writes every tick of a level's first encounter as numbers, in the order that encounter_test.go does:
    // what the controller and the game's own adversary would do, and then the state that the given moves lead to.
    static class BoutVectors
    {
        public static JsonValue Play(JsonValue job)
        {
            LevelFile file = Program.Read(job["Path"]);
            Encounter e = file.level.encounters[0];
            JsonValue serve = job["Serve"];
            byte[] inputs = Convert.FromBase64String(job["Inputs"]);
            Bout bout = e.kind == "rally" ? new RallyBout(e, serve["ball"], serve["paddle"], serve["up"]) : e.kind == "duel" ? new DuelBout(e, 0) : (Bout)new SkirmishBout(e);
            Func<Buttons> decide = bout.Controller(file.certificate.encounters[0]);
            using (var rows = new Rows(job))
            {
                for (int tick = 0; tick < inputs.Length; tick++)
                {
                    int[] moves = ((JsonArray)job["Moves"][tick]).Select(move => (int)move).ToArray();
                    rows.Add((long)decide());
                    if (bout is RallyBout) Step((RallyBout)bout, (Buttons)inputs[tick], moves, rows);
                    else if (bout is DuelBout) Step((DuelBout)bout, moves, rows);
                    else Step((SkirmishBout)bout, (Buttons)inputs[tick], moves, rows);
                    rows.Add((long)bout.Outcome);
                    rows.End();
                }
            }
            return new JsonObject();
        }

        static void Step(RallyBout rally, Buttons held, int[] moves, Rows rows)
        {
            rally.Step(held, moves[0] == 1);
            rows.Add(rally.X, rally.Y, rally.VX, rally.VY, rally.Paddle, rally.Returns);
        }

        static void Step(DuelBout duel, int[] moves, Rows rows)
        {
            rows.Add(duel.BestMove(duel.Encounter.duel.depth));
            duel.Step(moves[0]);
            rows.Add(duel.Next, duel.PlayersTotal, duel.OpponentsTotal);
        }

        static void Step(SkirmishBout skirmish, Buttons held, int[] moves, Rows rows)
        {
            for (int i = 0; i < moves.Length; i++) rows.Add(skirmish.Charge(i));
            skirmish.Step(held, moves);
            rows.Add(skirmish.X, skirmish.Health);
            for (int i = 0; i < moves.Length; i++) rows.Add(skirmish.EnemyX[i], skirmish.EnemyHealth[i]);
            rows.Add(Array.ConvertAll(skirmish.Taken, Rows.Bit));
        }
    }
}
