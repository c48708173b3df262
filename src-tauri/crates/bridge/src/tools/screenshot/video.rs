//! The video of a tab. The extension encodes its frames, and they are put into a WebM file here.

use base64::{Engine, prelude::BASE64_STANDARD};
use foxhand_platform::paths::save_new;
use foxhand_protocol::{
    Error, Result, TabId,
    inspector::{StartVideo, StopVideo, Video, VideoFrame},
    tools::VideoAction,
};
use foxhand_runner::{call::Call, files::destination::Destination, holding::hold};
use webm_iterable::{
    WebmWriter,
    matroska_spec::{Master::Full, MatroskaSpec as Tag},
};

pub async fn record(call: &Call, action: VideoAction, tab_id: Option<TabId>, path: Option<String>) -> Result<String> {
    let tab = hold(call, tab_id).await?;
    tab.dedicated("Video")?;
    if action == VideoAction::Start {
        tab.read(StartVideo {}).await?;
        return Ok(r#"This tab is being recorded. End it with "video": "stop" and a `path`."#.into());
    }
    // The path is checked while the recording can still be saved elsewhere.
    let rules = call.path_rules()?;
    let mut file =
        Destination::new(&rules, &path.unwrap_or_else(|| rules.downloads().display().to_string()))?.path("video.webm");
    if !file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("webm")) {
        file.add_extension("webm");
    }
    let file = rules.for_write(&file.to_string_lossy())?;
    let video = tab.read(StopVideo {}).await?;
    let saved = save_new(&file, &webm(&video)?)?;
    let cut = if video.is_cut { " It ends early, at the limit of 10 minutes or 50 MB." } else { "" };
    Ok(format!(
        "Saved {}: {:.1} s at {}x{} px.{cut}",
        saved.display(),
        duration(&video) / 1000.0,
        video.width,
        video.height
    ))
}

fn duration(video: &Video) -> f64 {
    video.frames.last().map_or(0, |frame| frame.ms).into()
}

fn webm(video: &Video) -> Result<Vec<u8>> {
    let track = vec![
        Tag::TrackNumber(1),
        Tag::TrackUID(1),
        Tag::TrackType(1),
        Tag::CodecID("V_VP8".into()),
        Tag::Video(Full(vec![Tag::PixelWidth(video.width.into()), Tag::PixelHeight(video.height.into())])),
    ];
    let info = vec![
        Tag::TimestampScale(1_000_000),
        Tag::Duration(duration(video)),
        Tag::MuxingApp("Foxhand".into()),
        Tag::WritingApp("Foxhand".into()),
    ];
    let mut segment = vec![Tag::Info(Full(info)), Tag::Tracks(Full(vec![Tag::TrackEntry(Full(track))]))];
    for frames in video.frames.chunk_by(|_, next| !next.is_key) {
        let block = |frame: &VideoFrame| {
            // Track 1, the time within the cluster, and the flag of a key frame.
            let head =
                [[0x81].as_slice(), &((frame.ms - frames[0].ms) as i16).to_be_bytes(), &[u8::from(frame.is_key) << 7]];
            Ok(Tag::SimpleBlock(
                [head.concat(), BASE64_STANDARD.decode(&frame.base64).map_err(Error::internal)?].concat(),
            ))
        };
        let cluster = [Ok(Tag::Timestamp(frames[0].ms.into()))].into_iter().chain(frames.iter().map(block));
        segment.push(Tag::Cluster(Full(cluster.collect::<Result<_>>()?)));
    }
    let mut writer = WebmWriter::new(Vec::new());
    for tag in [Tag::Ebml(Full(vec![Tag::DocType("webm".into()), Tag::DocTypeVersion(2)])), Tag::Segment(Full(segment))]
    {
        writer.write(&tag).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}
