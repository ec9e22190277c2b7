using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Put on the player, it moves the main camera as the level's certificate says: the camera, which must be orthographic,
    /// shows at least the proven view and follows at the proven speed. It does nothing in a level whose certificate has no camera.
    /// </summary>
    [DefaultExecutionOrder(100)] // after the body has moved
    [DisallowMultipleComponent]
    public sealed class SurefootCamera : MonoBehaviour
    {
        SurefootBody body;
        Follower follower;
        Run followed;
        // Where the feet were after the last tick, and by how much an endless level had been moved back.
        Vec feet;
        long travelled;

        SurefootLevel Level
        {
            get
            {
                if (body == null) body = GetComponent<SurefootBody>();
                return body != null && body.Level != null && body.Level.World.File.certificate.camera.Given ? body.Level : null;
            }
        }

        void FixedUpdate()
        {
            SurefootLevel level = Level;
            if (level == null) return;
            long moved = (level.endless != null ? level.endless.Course.Travelled : 0) - travelled;
            // A new run is a spawn, unless it goes on from the chunk before.
            if (follower == null || (level.Run != followed && moved <= 0))
            {
                follower = new Follower(level.World.File.certificate.camera, level.Player);
                feet = level.Run.State.Feet;
            }
            else feet = feet.Moved(-moved, 0);
            follower.Follow(level.World.Unwrapped(feet, level.Run.State.Feet).Minus(feet));
            followed = level.Run;
            feet = followed.State.Feet;
            travelled += moved;
        }

        void LateUpdate()
        {
            SurefootLevel level = Level;
            Camera view = Camera.main;
            if (level == null || follower == null || view == null) return;
            CameraFigures claim = level.World.File.certificate.camera;
            Vector3 size = level.transform.TransformVector(level.ToLocal(new Vec(Units.Fixed(claim.view_width), Units.Fixed(claim.view_height))));
            view.orthographicSize = System.Math.Max(size.y, size.x / view.aspect) / 2;
            Vector3 offset = level.transform.TransformVector(level.ToLocal(new Vec(0, level.World.Body.Height / 2).Minus(follower.Lag)));
            view.transform.position = new Vector3(transform.position.x + offset.x, transform.position.y + offset.y, view.transform.position.z);
        }
    }
}
